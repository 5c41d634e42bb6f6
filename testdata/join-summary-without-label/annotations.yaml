resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: retrieve#4de6 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  high label_missing on summarize#2bbd
                  chunk "s1" has no trust label
                  sources: s1#2bbd
                  path: s1#2bbd > summarize#2bbd
            name: summarize#2bbd verdict=flagged origin=external severity=high rules=["label_missing"]
            status: {}
          - name: pack#942f verdict=clean origin=external manifest={"size":77,"ranges":[{"start":0,"end":37,"chunk_id":"c2","source_doc_id":"faq","trust":"external"},{"start":39,"end":77,"chunk_id":"s1","source_doc_id":"s1","trust":"external"}]}
            status: {}
