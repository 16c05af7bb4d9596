"""Reporting, confirming, disputing and correcting results."""
