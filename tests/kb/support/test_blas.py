import os
import subprocess
import sys


def test_a_blas_that_is_loaded_later_is_limited_too():
    code = """
from threadpoolctl import threadpool_info
from guesstwo.kb.support import blas

with blas.one_thread():
    pass
import scipy.linalg
with blas.one_thread():
    assert {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"} <= {1}
"""
    subprocess.run([sys.executable, "-c", code], env=os.environ | {"OPENBLAS_NUM_THREADS": "2"}, check=True)
