from moonkeep.cli import main

main()
