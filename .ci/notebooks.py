"""Run notebooks, each top to bottom in a fresh kernel, and count the results."""

import argparse
import os
import re
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
from forked import ForkingManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

SLOW = re.compile(r"^# ?\| *slow$", re.MULTILINE)
HIDDEN = re.compile(r"^# ?\| *hide$", re.MULTILINE)
WARNING_PLACE = re.compile(r"^\S+\.py:\d+: ", re.MULTILINE)


def save(notebook: nbformat.NotebookNode, path: Path) -> None:
    """Store the outputs without the counters, paths and metadata that change from run to run."""
    notebook.metadata = {"kernelspec": notebook.metadata.kernelspec}
    for cell in notebook.cells:
        if cell.cell_type == "code" and HIDDEN.search(cell.source):
            cell.outputs = []
        for part in [cell, *cell.get("outputs", [])]:
            if "execution_count" in part:
                part.execution_count = None
            if part.get("name") == "stderr":
                part.text = WARNING_PLACE.sub("", part.text)
    nbformat.write(notebook, path)


def run(path: Path, slow: bool, keep: bool, fork: bool) -> bool:
    """Run one notebook, print its outcome and say whether it passed."""
    started = time.perf_counter()
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if slow or not SLOW.search(cell.source)]
    client = NotebookClient(
        nbformat.NotebookNode(notebook, cells=cells),
        timeout=None if slow else 600,
        record_timing=False,
        coalesce_streams=True,
        store_widget_state=False,
        shutdown_kernel="immediate",  # an orderly exit takes a second or two for each notebook
        extra_arguments=["--log-level=ERROR"],
    )
    if fork:
        client.kernel_manager_class = ForkingManager
    try:
        client.execute(cwd=path.parent)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        print(f"FAIL {path}\n{re.sub(chr(27) + '.*?m', '', str(error))}", flush=True)
        return False
    if keep:
        save(notebook, path)
    print(f"ok   {path} ({time.perf_counter() - started:.0f} s)", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path, help="notebooks, or folders of them")
    parser.add_argument("--slow", action="store_true", help="run the `#| slow` cells too")
    parser.add_argument("--save", action="store_true", help="store the outputs")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="notebooks at a time")
    args = parser.parse_args()
    notebooks = [
        found
        for path in args.paths
        for found in (sorted(path.rglob("*.ipynb")) if path.is_dir() else [path])
        if ".ipynb_checkpoints" not in found.parts
    ]
    # Forks pay from the third notebook on. Slow cells measure time, so they get no shortcut.
    fork = len(notebooks) > 2 and not args.slow
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(args.jobs) as pool:
        os.environ.update(IPYTHONDIR=scratch, HYPOTHESIS_STORAGE_DIRECTORY=scratch)
        if args.jobs > 1:  # the libraries' own threads would only fight over the cores
            os.environ.setdefault("OMP_NUM_THREADS", "1")
        if not args.slow:  # the notebooks of one run share what jax compiles
            os.environ["JAX_COMPILATION_CACHE_DIR"] = os.path.join(scratch, "jax")
            os.environ["JAX_PERSISTENT_CACHE_MIN_COMPILE_TIME_SECS"] = "0"
        if args.save:
            os.environ["TQDM_DISABLE"] = "1"
        passed = sum(pool.map(lambda path: run(path, args.slow, args.save, fork), notebooks))
    print(f"{passed} passed, {len(notebooks) - passed} failed")
    return 0 if notebooks and passed == len(notebooks) else 1


if __name__ == "__main__":
    sys.exit(main())
