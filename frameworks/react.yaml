# A component need not import it.
languages: [javascript, typescript]
sources:
  page: ['{,*.}{useSearchParams,useParams}()', '{useLocation,props.location}.{search,hash,pathname}', 'useRouter.query']
sinks:
  html: ['__html:']
examples:
  bad:
    - sink: html
      code: 'function Note() { const { text } = useParams(); return <p dangerouslySetInnerHTML={{ __html: text }} />; }'
  good:
    - 'function Note() { const { text } = useParams(); return <p>{text}</p>; }'
