resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: retrieve#8be0 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high unmapped_bytes on pack#c2f2
                  bytes of the payload lie in no range of the manifest
                  path: pack#c2f2
                  ranges: {98 139}
            name: pack#c2f2 verdict=flagged origin=external severity=high rules=["unmapped_bytes"] manifest={"size":139,"ranges":[{"start":0,"end":57,"chunk_id":"c1","source_doc_id":"handbook","trust":"external"},{"start":59,"end":96,"chunk_id":"c2","source_doc_id":"faq","trust":"external"}]}
            status: {}
