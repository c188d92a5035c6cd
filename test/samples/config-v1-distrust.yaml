version: 1
distrust: [forum.example, "mail:*"]
