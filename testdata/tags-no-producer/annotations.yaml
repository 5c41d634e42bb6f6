resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - events:
              - name: |-
                  high no_producer on guard#b4f3
                  content is tagged fetch_doc, which did not run before
                  path: guard#b4f3
            name: guard#b4f3 verdict=flagged origin=external severity=high rules=["no_producer"]
            status: {}
