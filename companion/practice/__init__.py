"""The practice table: a drawn island whose frames go through the real vision code."""
