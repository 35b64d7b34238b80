# A service's messages are generated, and known by their package and their name.
languages: [go]
imports: [google.golang.org/grpc]
sources:
  request: ['?{*pb,proto,rpc,api,v1*}.*Request->', '?{*pb,proto,rpc,api,v1*}.*Request.Get*()']
examples:
  bad:
    - sink: path
      proved: false
      code: |
        package a
        import (
          "google.golang.org/grpc/status"
          "example.com/filespb"
        )
        func (s *server) Drop(ctx context.Context, in *filespb.DropRequest) { os.Remove(in.GetPath()) }
  good:
    - |
      package a
      import (
        "google.golang.org/grpc/status"
        "example.com/filespb"
      )
      func (s *server) Drop(ctx context.Context, in *filespb.DropRequest) { os.Remove(filepath.Base(in.Path)) }
