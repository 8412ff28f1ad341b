"""The only code that knows Snakemake: targets, starting a job, and the console."""
