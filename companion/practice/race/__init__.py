"""Race to Adventure on the practice table."""
