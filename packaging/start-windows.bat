@echo off
rem Opens MCQ Studio.
setlocal
set PYTHONUTF8=1
set "MCQ_PYTHON=py -3"
%MCQ_PYTHON% --version >nul 2>&1 || set "MCQ_PYTHON=python"
rem Without Python, Windows has a python.exe that only points to its store.
%MCQ_PYTHON% --version >nul 2>&1 || goto missing
%MCQ_PYTHON% "%~dp0run.py" %*
set "MCQ_STATUS=%errorlevel%"
if "%MCQ_STATUS%%~1"=="1" pause
exit /b %MCQ_STATUS%

:missing
echo MCQ Studio needs Python 3.11 or newer. Get it from python.org.
pause
exit /b 1
