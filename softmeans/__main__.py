from softmeans.cli import main

main()
