resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: execute_tool fetch_doc#1947 verdict=clean origin=external
            status: {}
          - name: chat#a1ce verdict=clean origin=internal
            status: {}
          - events:
              - name: |-
                  high model_in_chain on guard#2844
                  content tagged fetch_doc came through the model call chat
                  sources: fetch_doc#1947
                  path: fetch_doc#1947 > chat#a1ce > guard#2844
            name: guard#2844 verdict=flagged origin=external severity=high rules=["model_in_chain"]
            status: {}
