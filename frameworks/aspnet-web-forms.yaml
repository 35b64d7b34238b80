languages: [csharp]
imports: [System.Web]
sources:
  # A page's controls are declared in another file, so their usual names count too.
  request:
    [
      '{TextBox,txt*,*TextBox}.Text',
      '{HiddenField,HtmlInputText}.Value',
      '{FileUpload,FileUpload*,PostedFile}.FileName',
    ]
sinks:
  html: ['{Label,Literal,lbl*,lit*,*Label,*Literal}.Text=', '*.InnerHtml=', 'LiteralControl(0)']
  path: ['Server.{Transfer,Execute}(0)']
  sql: ['*.{SelectCommand,UpdateCommand,DeleteCommand,InsertCommand}=']
examples:
  bad:
    - sink: html
      code: |
        using System.Web.UI;
        class A : Page {
          TextBox name;
          Label greeting;
          void Click() { greeting.Text = "Hello " + name.Text; }
        }
    - sink: html
      code: |
        using System.Web.UI;
        class A : Page {
          void Load() { Response.Write(Request["name"]); }
        }
  good:
    - |
      using System.Web.UI;
      class A : Page {
        TextBox name;
        Label greeting;
        void Click() { greeting.Text = Server.HtmlEncode(name.Text); }
      }
