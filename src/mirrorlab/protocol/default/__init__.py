"""The default protocol. Its public names are all the hooks that there are.

A protocol that leaves a hook out gets the one here: the last answer is judged, and its rates go to
tables, a forest plot and findings. docs/protocols.md describes each hook.
"""
