"""What is measured for each page of results. `.ci/benchmark.py run` records what they yield."""
