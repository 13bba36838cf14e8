"""What The Curse of Vul-Kar and Race to Adventure share on the practice table."""
