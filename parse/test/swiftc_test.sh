#!/usr/bin/env bash
exec python3 -B parse/test/swiftc_test.py parse/test/read_files
