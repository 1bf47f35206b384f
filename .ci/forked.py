"""Start each kernel as a fork of one process that has imported the large libraries.

The imports would otherwise take seconds in every notebook. That process never imports the package
and runs no cell, so no notebook sees anything that another did.
"""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.manager import AsyncKernelManager
from jupyter_client.provisioning.local_provisioner import LocalProvisioner

# Not Keras, since the package chooses its backend, nor tqdm, which looks for a kernel on import.
LIBRARIES = """
    ipykernel.kernelapp ipykernel.debugger jupyter_client nbclient hypothesis.strategies
    pandas narwhals scipy.signal scipy.stats matplotlib.figure jax
    numba.cpython.unicode numba.np.arraymath numba.np.linalg numba.typed
    sklearn.compose sklearn.datasets sklearn.ensemble sklearn.impute sklearn.neural_network
""".split()
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(LIBRARIES)


def end_with_the_runner() -> None:
    if runner := multiprocessing.parent_process():
        runner.join()
        os.killpg(os.getpid(), signal.SIGKILL)


def serve(arguments: list[str], folder: str) -> None:
    """Become a kernel, as `python -m ipykernel_launcher` does in `folder`."""
    import pandas
    from ipykernel.kernelapp import IPKernelApp

    pandas.set_option("display.max_columns", 20)  # as in a kernel: on import it saw a terminal
    gc.freeze()  # or each full collection would walk through the libraries, and copy their memory
    os.setsid()  # so that the kernel's own children end with it
    os.chdir(folder)
    sys.path.remove(os.path.dirname(__file__))
    multiprocessing.set_start_method(None, force=True)
    threading.Thread(target=end_with_the_runner, daemon=True).start()
    IPKernelApp.launch_instance(arguments, parent_handle=1)  # 1: no banner, and no parent to watch


class Fork(LocalProvisioner):
    process: Any = None

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        arguments = cmd[cmd.index("-f") :]
        self.process = FORKS.Process(target=serve, args=(arguments, kwargs["cwd"]))
        self.process.start()
        self.pid = self.pgid = self.process.pid
        return self.connection_info

    async def poll(self) -> int | None:
        return self.process.exitcode if self.process else 0

    async def wait(self) -> None:
        if self.process:
            self.process.join()
            self.process = None


class ForkingManager(AsyncKernelManager):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.provisioner = Fork(kernel_spec=self.kernel_spec, parent=self)
        # These are read on import, which comes before the kernel can set them.
        os.environ.setdefault("PYDEVD_DISABLE_FILE_VALIDATION", "1")
        os.environ.setdefault("MPLBACKEND", "module://matplotlib_inline.backend_inline")
