"""The tools of the results pages. `../benchmark.ipynb` explains and tests them."""
