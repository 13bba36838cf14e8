"""The referee of Race to Adventure."""
