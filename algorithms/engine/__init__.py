"""What the chapters stand on: argument checks, threads, and the compiled loops over rows.

Only this folder knows of tiles, lanes and threads. The chapters call its plain functions.
"""
