"""What every rule runs. It hands the job to the run's warm server, or else runs the job itself.

Python starts this with -S, and it imports next to nothing, so it takes a hundredth of a second.
"""

import os
import signal
import socket
import sys

arguments = sys.argv[1:]

with socket.socket(socket.AF_UNIX) as server:
    try:
        server.connect(os.environ["MIRRORLAB_SOCKET"])
    except OSError:
        pass  # there is no server, as under conda or on a cluster's node
    else:
        server.sendall(b"\0".join(map(os.fsencode, arguments)))
        server.shutdown(socket.SHUT_WR)
        # The job gets these signals too. Snakemake should wait until it has stored what it can.
        for stop in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(stop, signal.SIG_IGN)
        try:
            sys.exit(0 if server.recv(1) == b"0" else 1)
        except ConnectionError:
            sys.exit(1)

# A conda environment has the libraries, but not mirrorlab itself.
start = "import sys; sys.path.append(sys.argv.pop(1)); import mirrorlab.workflow.job as j; j.main()"
source = os.environ["MIRRORLAB_SOURCE"]
os.execv(sys.executable, [sys.executable, "-P", "-c", start, source, *arguments])
