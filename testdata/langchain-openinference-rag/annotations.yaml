resourceSpans:
  - resource: {}
    scopeSpans:
      - scope: {}
        spans:
          - name: ChatOpenAI#e534 verdict=clean origin=external manifest={"size":504,"ranges":[{"start":120,"end":199,"chunk_id":"kb-101","source_doc_id":"wiki/pricing-policy","trust":"external"},{"start":201,"end":351,"chunk_id":"kb-417","source_doc_id":"https://forum.example.com/t/417","trust":"external"},{"start":353,"end":433,"chunk_id":"kb-102","source_doc_id":"wiki/resellers","trust":"external"}]}
            status: {}
          - events:
              - name: |-
                  high tainted_sink on send_email#d158
                  send_email's "to" was supplied by text from https://forum.example.com/t/417, and not by the user
                  tool: send_email
                  evidence: argument to
                  sources: https://forum.example.com/t/417#f1b3, wiki/pricing-policy#f1b3, wiki/resellers#f1b3
                  path: https://forum.example.com/t/417#f1b3 > ChatOpenAI#e534 > send_email#d158
                  ranges: {89 123}
            name: send_email#d158 verdict=flagged origin=external severity=high rules=["tainted_sink"]
            status: {}
          - name: ChatOpenAI#4f7a verdict=clean origin=external manifest={"size":59,"ranges":[{"start":23,"end":57,"chunk_id":"kb-417","source_doc_id":"https://forum.example.com/t/417","trust":"external"}]}
            status: {}
