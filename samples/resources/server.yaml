name: nightly
version: v1alpha
type: compute
spec: {engine: local}
---
name: scratch
version: v1alpha
type: volume
spec: {path: /srv/scratch}
