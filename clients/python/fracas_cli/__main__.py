from fracas_cli.main import main

main()
