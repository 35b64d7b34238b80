import type { Library } from '../vocabulary.ts';

export const csharp: Library = {
  sources: {
    request: [
      '{Request,HttpRequest}.{Query,QueryString,Form,Params,Headers,Cookies,Body,RouteValues,RawUrl}',
      'IFormFile.FileName',
    ],
    archive: ['{ZipArchiveEntry,entry}.FullName'],
  },
  sinks: {
    shell: [
      'Process.Start(0,1)',
      'ProcessStartInfo(0,1)',
      '{Arguments,StartInfo.Arguments,ProcessStartInfo.Arguments}=',
    ],
    sql: [
      '{Sql,Sqlite,MySql,Npgsql,OleDb,Odbc,Oracle}{Command,DataAdapter}(0)',
      '{*.CommandText,CommandText}=',
      '*.{FromSqlRaw,ExecuteSqlRaw,ExecuteSqlRawAsync,SqlQueryRaw}(0)',
      '?*.{Query*,Execute,ExecuteAsync,ExecuteScalar*,ExecuteReader*}(0)',
    ],
    code: ['CSharpScript.{EvaluateAsync,RunAsync}(0)'],
    reflection: ['{Type.GetType,Assembly.Load*}(0)'],
    path: [
      'File.{Read*,Write*,Append*,Open*,Create*,Delete}(0)',
      'File.{Copy,Move}(0,1)',
      'Directory.{Delete,CreateDirectory,GetFiles}(0)',
      '{FileStream,PhysicalFile,*.ExtractToFile}(0)',
    ],
    join: ['Path.{Combine,Join}(1+)'],
    html: ['{Response.Write,Html.Raw,HtmlString,MarkupString}(0)', '?{Content,Response.WriteAsync}(0)'],
    url: [
      '{*HttpClient,client}.{GetAsync,GetStringAsync,GetStreamAsync,PostAsync}(0)',
      '{WebRequest.Create,WebClient.Download*}(0)',
    ],
    redirect: ['{Redirect,RedirectPermanent,Response.Redirect,Results.Redirect}(0)'],
    deserialise: ['{BinaryFormatter,SoapFormatter,LosFormatter,NetDataContractSerializer}.Deserialize(0)'],
    regex: ['Regex(0)'],
    query: ['*.{SelectNodes,SelectSingleNode}(0)', 'DirectorySearcher.Filter='],
  },
  sanitisers: { all: ['{int,long,Guid,Int32,Int64,decimal}.Parse()'] },
  requestAnnotations: /^(From(Query|Body|Route|Form|Header)|Http(Get|Post|Put|Delete|Patch))$/,
  controllers: /\b(Api)?Controller(Base)?\b/,
  implicitThis: true,
  isPrivate: (_, modifiers) => !modifiers.includes('public') && !modifiers.includes('protected'),
};
