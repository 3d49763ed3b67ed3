module fracas

go 1.21
