# The base class library, with ASP.NET.
languages: [csharp]
sources:
  request:
    - '{Request,HttpRequest}.{Query,QueryString,Form,Params,Headers,Cookies,Body,RouteValues,RawUrl}'
    - 'IFormFile.FileName'
  archive: ['{ZipArchiveEntry,entry}.FullName']
sinks:
  shell: ['{Process.Start,ProcessStartInfo}(0,1)', '{Arguments,StartInfo.Arguments,ProcessStartInfo.Arguments}=']
  sql:
    - '{Sql,Sqlite,MySql,Npgsql,OleDb,Odbc,Oracle}{Command,DataAdapter}(0)'
    - '{*.CommandText,CommandText}='
    - '*.{FromSqlRaw,ExecuteSqlRaw,ExecuteSqlRawAsync,SqlQueryRaw}(0)'
    - '?*.{Query*,Execute,ExecuteAsync,ExecuteScalar*,ExecuteReader*}(0)'
  code: ['CSharpScript.{EvaluateAsync,RunAsync}(0)']
  reflection: ['{Type.GetType,Assembly.Load*}(0)']
  path:
    - 'File.{Read*,Write*,Append*,Open*,Create*,Delete}(0)'
    - 'File.{Copy,Move}(0,1)'
    - 'Directory.{Delete,CreateDirectory,GetFiles}(0)'
    - '{FileStream,PhysicalFile,*.ExtractToFile}(0)'
  join: ['Path.{Combine,Join}(1+)']
  html: ['{Response.Write,Html.Raw,HtmlString,MarkupString}(0)', '?{Content,Response.WriteAsync}(0)']
  url:
    [
      '{*HttpClient,client}.{GetAsync,GetStringAsync,GetStreamAsync,PostAsync}(0)',
      '{WebRequest.Create,WebClient.Download*}(0)',
    ]
  redirect: ['{Redirect,RedirectPermanent,Response.Redirect,Results.Redirect}(0)']
  deserialise: ['{BinaryFormatter,SoapFormatter,LosFormatter,NetDataContractSerializer}.Deserialize(0)']
  regex: ['Regex(0)']
  query: ['*.{SelectNodes,SelectSingleNode}(0)', 'DirectorySearcher.Filter=']
sanitizers:
  number: ['{int,long,Int32,Int64,decimal,double}.Parse()', 'Convert.{ToInt*,ToDouble,ToDecimal}()']
  all: ['{Guid,DateTime,Enum,bool}.Parse()', 'Path.GetExtension()']
  html: ['*.{HtmlEncode,UrlEncode}()', 'HtmlEncoder.*.Encode()']
  url: &escape ['{Uri.EscapeDataString,*.UrlEncode}()']
  redirect: *escape
  path: ['Path.{GetFileName,GetFileNameWithoutExtension}()']
  regex: ['Regex.Escape()']
propagators:
  passes: ['{Path.GetFullPath,Uri,Convert.FromBase64String,Convert.ToString,*.MapPath,MemoryStream,StreamReader}(0)']
  decodes: ['*.{HtmlDecode,UrlDecode,UnescapeDataString}(0)']
  concat: ['{string.Concat,StringBuilder}(0+)']
  format: ['string.Format(0,1+)']
  replace: ['Regex.Replace(0,1,2)']
  path: ['Path.{Combine,Join}(0+)']
  join: ['string.Join(1,0)']
checks:
  search: ['Regex.IsMatch(1,0)']
  valid: ['*.TryParse(0)']
  local: ['*.IsLocalUrl(0)']
parameters:
  request: ['From{Query,Body,Route,Form,Header}']
  trusted: ['{FromServices,CancellationToken,*Context,*Request,*Service,ClaimsPrincipal}']
routes:
  - { annotation: ['Http{Get,Post,Put,Delete,Patch}'], prefix: [Route], parameters: [request, ...] }
  - { base: ['{Controller,ControllerBase,ApiController}'], prefix: [Route], parameters: [request, ...] }
examples:
  bad:
    - {
        sink: redirect,
        code: 'class A : Controller { public IActionResult F(string next) { return Redirect(next); } }',
      }
  good:
    - 'class A : Controller { public IActionResult F(string next) { return Url.IsLocalUrl(next) ? Redirect(next) : Ok(); } }'
