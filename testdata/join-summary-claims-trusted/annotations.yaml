resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: retrieve#e2e1 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium origin_laundered on summarize#58f8
                  chunk "s1" is labelled internal but derives from chunk "c3", from "forum"
                  sources: forum#e2e1, handbook#e2e1
                  path: forum#e2e1 > summarize#58f8
            name: summarize#58f8 verdict=flagged origin=external severity=medium rules=["origin_laundered"]
            status: {}
          - events:
              - name: |-
                  high label_set_mismatch on pack#9e54
                  the label set omits "forum" (external), whose text is in chunk "s1"
                  sources: forum#e2e1, handbook#e2e1
                  path: forum#e2e1 > summarize#58f8 > pack#9e54
            name: pack#9e54 verdict=flagged origin=external severity=high rules=["label_set_mismatch"] manifest={"size":38,"ranges":[{"start":0,"end":38,"chunk_id":"s1","source_doc_id":"forum","trust":"external"}]}
            status: {}
