"""Figures for other documents: citations, marked pages that stay fresh, and reports."""
