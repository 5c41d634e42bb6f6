resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: retrieve#5e5b verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high label_set_mismatch on pack#105b
                  the label set lists "forum" (external), which no packed text has
                  path: pack#105b
            name: pack#105b verdict=flagged origin=external severity=high rules=["label_set_mismatch"] manifest={"size":96,"ranges":[{"start":0,"end":57,"chunk_id":"c1","source_doc_id":"handbook","trust":"external"},{"start":59,"end":96,"chunk_id":"c2","source_doc_id":"faq","trust":"external"}]}
            status: {}
