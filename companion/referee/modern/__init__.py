"""The referee of The Curse of Vul-Kar and Race to Adventure."""
