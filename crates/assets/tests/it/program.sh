#!/bin/sh
# Stands in for any program: a link to this file runs the script beside the link.
. "$0.sh"
