"""What The Curse of Vul-Kar and Race to Adventure share. Where they differ, each answers in its own folder."""
