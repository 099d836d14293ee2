"""What a call costs, apart from whatever else the machine and the process are doing."""

import gc
import time


def cpu_seconds(work, *arguments):
    """Other tests' threads are not counted, nor is the collecting of their garbage."""
    gc.disable()
    try:
        started = time.thread_time()
        work(*arguments)
        return time.thread_time() - started
    finally:
        gc.enable()
