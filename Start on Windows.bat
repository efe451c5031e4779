@echo off
rem Double-click this file to start Blind Up. It finds Python, and leaves the rest to run.py.
setlocal
title Blind Up
if not exist "%~dp0run.py" goto still_zipped

rem Each is run, since Windows has a "python" of its own that only points to its shop.
set "launcher=py -3"
%launcher% -c "pass" >nul 2>&1
if %errorlevel% equ 0 goto run
set "launcher=python"
%launcher% -c "pass" >nul 2>&1
if %errorlevel% equ 0 goto run
echo Blind Up needs Python, which is free. Get it from https://www.python.org/downloads/
echo Install it, and then double-click this file again.
goto stay_open

:still_zipped
echo This file needs the rest of Blind Up's folder beside it.
echo If that is a zip, right-click the zip, choose Extract All, and start from the new folder.
goto stay_open

:run
%launcher% "%~dp0run.py" %*
if %errorlevel% equ 0 exit /b 0

:stay_open
echo.
pause
exit /b 1
