"""Long work on files, such as sheets and PDFs, each in a process that ends with its job."""
