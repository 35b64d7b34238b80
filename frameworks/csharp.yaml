# The base class library.
languages: [csharp]
sources:
  archive: ['{ZipArchiveEntry,entry}.FullName']
  stored: ['{DataRow,*DataReader}[]']
sinks:
  shell:
    - '{Process.Start,ProcessStartInfo}(0)'
    # No shell reads these, unless the program is one.
    - '?{Process.Start,ProcessStartInfo}(1)'
    - '?{Arguments,StartInfo.Arguments,ProcessStartInfo.Arguments}='
  sql:
    - '{Sql,Sqlite,SQLite,MySql,Npgsql,OleDb,Odbc,Oracle}{Command,DataAdapter}(0)'
    - '{*.CommandText,CommandText}='
    - '?*.{Query*,Execute,ExecuteAsync,ExecuteScalar*,ExecuteReader*}(0)'
  code: ['CSharpScript.{EvaluateAsync,RunAsync}(0)']
  reflection: ['{Type.GetType,Assembly.Load*}(0)']
  path:
    - 'File.{Read*,Write*,Append*,Open*,Create*,Delete}(0)'
    - 'File.{Copy,Move}(0,1)'
    - 'Directory.{Delete,CreateDirectory,GetFiles}(0)'
    - 'DirectoryInfo.{Delete,Create,GetFiles,EnumerateFiles}(this)'
    - '{FileStream,FileInfo,*.ExtractToFile}(0)'
  join: ['Path.{Combine,Join}(1+)']
  url:
    [
      '*HttpClient.{Get*Async,Post*Async,Put*Async,DeleteAsync}(0)',
      'HttpRequestMessage(1)',
      '{WebRequest.Create,WebClient.Download*}(0)',
    ]
  deserialise:
    ['{BinaryFormatter,SoapFormatter,LosFormatter,NetDataContractSerializer,ObjectStateFormatter}.Deserialize(0)']
  regex: ['Regex(0)']
  query:
    [
      '*.{SelectNodes,SelectSingleNode,XPathSelectElement,XPathSelectElements}(0)',
      '{XPathExpression.Compile,DirectorySearcher}(0)',
      'DirectorySearcher.Filter=',
    ]
sanitizers:
  number: ['{int,long,Int32,Int64,decimal,double}.Parse()', 'Convert.{ToInt*,ToDouble,ToDecimal}()']
  all: ['{Guid,DateTime,Enum,bool}.Parse()', 'Path.GetExtension()']
  html: ['*.{HtmlEncode,UrlEncode}()', 'HtmlEncoder.*.Encode()']
  url: &escape ['{Uri.EscapeDataString,*.UrlEncode}()']
  redirect: *escape
  path: ['Path.{GetFileName,GetFileNameWithoutExtension}()']
  regex: ['Regex.Escape()']
propagators:
  passes:
    [
      '{Path.GetFullPath,DirectoryInfo,Uri,Convert.FromBase64String,Convert.ToString,*.MapPath,MemoryStream,StreamReader}(0)',
    ]
  decodes: ['*.{HtmlDecode,UrlDecode,UnescapeDataString}(0)']
  concat: ['{string.Concat,StringBuilder}(0+)']
  format: ['string.Format(0,1+)']
  appendFormat: ['*.AppendFormat(this,0,1+)']
  replace: ['Regex.Replace(0,1,2)']
  path: ['Path.{Combine,Join}(0+)']
  join: ['string.Join(1,0)']
checks:
  search: ['Regex.IsMatch(1,0)']
  valid: ['*.TryParse(0)']
examples:
  bad:
    - sink: path
      code: |
        class A : Controller {
          public string F(string name) => File.ReadAllText(Path.Combine("/srv", name));
        }
    - sink: path
      code: |
        class A : Controller {
          public void F(string name) => new DirectoryInfo(name).Delete(true);
        }
  good:
    - |
      class A : Controller {
        public string F(string name) => File.ReadAllText(Path.Combine("/srv", Path.GetFileName(name)));
      }
