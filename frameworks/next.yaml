# A route's file is known by the name of its function, and need import nothing.
languages: [javascript, typescript]
sources:
  request:
    - '{NextRequest,NextApiRequest}.{json,text,formData,url,nextUrl,headers,cookies,query,body}'
    - 'NextContext.{params,query,searchParams}'
    - 'NextPage.{params,searchParams}'
    # Remix gives a loader or an action these.
    - 'LoaderEvent.params'
    - 'LoaderEvent.request.{json,text,formData,url,headers}'
    - 'next.headers.{headers,cookies}()'
sinks:
  html: ['NextApiResponse.send(0)']
  redirect: ['{NextResponse,NextApiResponse,Response,next.navigation}.redirect(0)']
routes:
  - { named: ['{GET,POST,PUT,PATCH,DELETE}'], parameters: [NextRequest, NextContext] }
  - { named: [getServerSideProps], parameters: [NextContext] }
  - { named: ['*Page', generateMetadata], parameters: [NextPage], event: true }
  - { named: [loader, action], parameters: [LoaderEvent], event: true }
  - { directive: use server, parameters: [request, ...], event: true }
examples:
  bad:
    - { sink: code, code: "'use server'; export async function add(sum) { return eval(sum); }" }
    - { sink: code, code: "function Sums() { async function add(form) { 'use server'; eval(form.get('sum')); } }" }
    - { sink: code, code: 'export default async function Page({ searchParams }) { eval((await searchParams).sum); }' }
    - { sink: url, code: "export const loader = ({ request }) => fetch(new URL(request.url).searchParams.get('u'));" }
    - {
        sink: url,
        code: 'export async function POST(request) { const { url } = await request.json(); return fetch(url); }',
      }
    - { sink: code, code: 'export async function GET(request, { params }) { eval(params.line); }' }
  good:
    - "'use server'; function add(sum) { return eval(sum); } export async function two() { return add('1 + 1'); }"
    - 'export async function GET(request, { params }) { return fetch(`https://example.com/a/${params.id}`); }'
