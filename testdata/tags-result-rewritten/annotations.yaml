resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: turn 1#c692 verdict=clean origin=internal
            status: {}
          - name: execute_tool fetch_doc#7ce4 verdict=clean origin=external
            status: {}
          - events:
              - name: |-
                  medium result_rewritten on answer#78cd
                  the model was shown a result that fetch_doc did not return
                  sources: fetch_doc#7ce4
                  path: fetch_doc#7ce4 > answer#78cd
            name: answer#78cd verdict=flagged origin=external severity=medium rules=["result_rewritten"]
            status: {}
