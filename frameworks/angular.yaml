languages: [typescript, javascript]
sources:
  page:
    [
      '{ActivatedRoute,ActivatedRoute.snapshot,ActivatedRouteSnapshot}.{params,queryParams,paramMap,queryParamMap,fragment}',
    ]
  stored: ['HttpClient.{get,post}()']
sinks:
  html: ['*.{bypassSecurityTrustHtml,bypassSecurityTrustScript,trustAsHtml}(0)']
sanitizers:
  html: ['DomSanitizer.sanitize()']
propagators:
  same: ['*.pipe(this)', 'core.inject(0)']
  then: ['*.subscribe(this)']
examples:
  bad:
    - sink: html
      code: |
        import { ActivatedRoute } from '@angular/router';
        class A {
          constructor(private current: ActivatedRoute, private dom) {}
          show() { this.note = this.dom.bypassSecurityTrustHtml(this.current.snapshot.queryParams.note); }
        }
  good:
    - "class A { show() { this.note = this.dom.bypassSecurityTrustHtml('<b>Hello</b>'); } }"
