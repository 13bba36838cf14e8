"""Every released path and name in `vision` that has moved. `vision._renames.keep` explains the rows."""

RENAMED = {
    # Modules
    "vision.campfire.camera": "vision.campfire.camera_pose",
    "vision.campfire.laying": "vision.campfire.starting_logs",
    "vision.campfire.paints": "vision.campfire.colours",
    "vision.campfire.revision": "vision.campfire.model_update",
    "vision.campfire.seating": "vision.campfire.depth",
    "vision.campfire.site": "vision.campfire.calibration",
    "vision.campfire.view": "vision.campfire.aligned_frame",
    "vision.island.interlude": "vision.island.between_readings",
    "vision.island.judge": "vision.island.verdict",
    "vision.island.lessons": "vision.island.corrections",
    "vision.island.movers": "vision.island.motion",
    "vision.island.recall": "vision.island.cache",
    "vision.island.straightened": "vision.island.lens_reader",
    "vision.island.view": "vision.island.aligned_frame",
    "vision.thrift": "vision.resources",
    # Names
    "vision.campfire.aligned_frame:View": "FireFrame",
    "vision.campfire.calibration:Site": "FireCalibration",
    "vision.campfire.camera_pose:Camera": "CameraPose",
    "vision.cards.verdict:View": "PileView",
    "vision.island.aligned_frame:View": "AlignedFrame",
    "vision.island.between_readings:Interlude": "BetweenReadings",
    "vision.island.cache:Recall": "ReadingCache",
    "vision.island.corrections:Lessons": "Corrections",
    "vision.lens:View": "SheetView",
    "vision.resources:be_thrifty": "limit_resources",
}
