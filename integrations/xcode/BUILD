exports_files(["build-phase.sh"])
