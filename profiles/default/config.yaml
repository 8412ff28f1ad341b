# One failing study holds up no other, and a job that was cut off simply runs again.
keep-going: true
rerun-incomplete: true
