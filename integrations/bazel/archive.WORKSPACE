workspace(name = "derivcheck")
