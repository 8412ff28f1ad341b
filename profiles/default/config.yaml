# One failing study holds up no other, and a job that was cut off simply runs again.
keep-going: true
rerun-incomplete: true
# Jobs are many and short, so solving for the best order costs more than it saves.
scheduler: greedy
