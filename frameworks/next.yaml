# A route's file is known by the name of its function, and need import nothing.
languages: [javascript, typescript]
sources:
  request:
    - '{NextRequest,NextApiRequest}.{json,text,formData,url,nextUrl,headers,cookies,query,body}'
    - 'NextContext.{params,query,searchParams}'
    - 'next.headers.{headers,cookies}()'
sinks:
  html: ['NextApiResponse.send(0)']
  redirect: ['{NextResponse,NextApiResponse,Response,next.navigation}.redirect(0)']
routes:
  - { named: ['{GET,POST,PUT,PATCH,DELETE}'], parameters: [NextRequest, NextContext] }
  - { named: [getServerSideProps], parameters: [NextContext] }
examples:
  bad:
    - {
        sink: url,
        code: 'export async function POST(request) { const { url } = await request.json(); return fetch(url); }',
      }
    - { sink: code, code: 'export async function GET(request, { params }) { eval(params.line); }' }
  good:
    - 'export async function GET(request, { params }) { return fetch(`https://example.com/a/${params.id}`); }'
