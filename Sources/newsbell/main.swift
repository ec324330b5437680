import NewsbellApp

Program.main()
