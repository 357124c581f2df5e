"""What each cluster is like. `columns` reads any column and `measures` sums it up by cluster.
Sentences, names, tables and distributions are views of those measures, so their figures agree.
"""
