"""One function a stage; the only code that finds and loads protocols."""
