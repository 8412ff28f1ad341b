"""Tables, reports and the paper."""
