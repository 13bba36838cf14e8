"""The running app: the match session, its link to the camera, notices and background upkeep."""
