"""The far end of `peers/worker.py`. These scripts run in a peer's environment, where Perdure is absent."""

import json
import os
import shutil
import sys
import tempfile
import time


def serve(open_store):
    """Answer requests until input ends. `open_store(folder, url, dimensions)` makes an empty store."""
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Whatever a library prints must not pass for a reply.
    store = folder = None
    for line in sys.stdin:
        request = json.loads(line)
        op, result = request.pop("op"), None
        started = time.perf_counter()
        if op == "reset":
            if store:
                store.close()
                shutil.rmtree(folder, ignore_errors=True)
            folder = tempfile.mkdtemp(dir=os.environ["HOME"])
            store = open_store(folder, sys.argv[1], int(sys.argv[2]))
        else:
            result = getattr(store, op)(**request)
        print(
            json.dumps({"result": result, "seconds": time.perf_counter() - started}), file=replies, flush=True
        )
