"""Normalise, block, compare, score, cluster and reconcile records. No database."""
