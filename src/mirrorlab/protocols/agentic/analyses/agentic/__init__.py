"""The statistics, tables and figures of one agentic study, for the trials of several."""
