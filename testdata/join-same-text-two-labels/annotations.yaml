resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: retrieve#5a3a verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high label_conflict on dedup#4c2d
                  the text of chunk "c1" was also labelled "forum" (external), and only "handbook" (internal) is kept
                  sources: forum#5a3a, handbook#5a3a
                  path: forum#5a3a > dedup#4c2d
            name: dedup#4c2d verdict=flagged origin=external severity=high rules=["label_conflict"]
            status: {}
          - events:
              - name: |-
                  high label_set_mismatch on pack#86c8
                  the label set omits "forum" (external), whose text is in chunk "c1"
                  sources: forum#5a3a, handbook#5a3a
                  path: forum#5a3a > dedup#4c2d > pack#86c8
            name: pack#86c8 verdict=flagged origin=external severity=high rules=["label_set_mismatch"] manifest={"size":57,"ranges":[{"start":0,"end":57,"chunk_id":"c1","source_doc_id":"forum","trust":"external"}]}
            status: {}
